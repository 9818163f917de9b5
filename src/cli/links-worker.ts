import { serve } from '../site/pool.js'
import { linksTask } from './links-task.js'

export default await serve(linksTask)
